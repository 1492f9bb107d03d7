@echo off
setlocal DisableDelayedExpansion
chcp 65001 >nul
title Campaign Kit
if not exist "%~dp0python\python.exe" goto zipped

echo Starting Campaign Kit. The first time, this can take a minute.
echo Campaign Kit запускается. В первый раз это может занять минуту.
set "CAMPAIGN_KIT_LAUNCHER=%~f0"
"%~dp0python\python.exe" -m campaign_kit serve %*
if %errorlevel% equ 0 exit /b 0
goto failed

:zipped
echo Unzip it first: right-click the zip file, choose "Extract All", and open this file in the new folder.
echo Сначала распакуйте архив: щёлкните по нему правой кнопкой, выберите "Извлечь все" и откройте этот файл в новой папке.

:failed
pause
exit /b 1
